// A crowd, made of noise: it murmurs, swells towards the post, hushes for a photo and cheers the verdict.
(() => {
  "use strict";
  // Low enough, even at a roar, for the commentator to be heard over it.
  const LOUDEST = 0.7;
  // An open "ah", as [hertz, share, swells a second]. Each wavers at its own rate, so no loop is heard.
  const VOWEL = [
    [420, 1, 0.37],
    [760, 0.9, 1.3],
    [1150, 0.6, 2.9],
    [2500, 0.15, 4.3],
  ];

  function gather(audio) {
    const buffer = new AudioBuffer({ length: 3 * audio.sampleRate, sampleRate: audio.sampleRate });
    buffer.copyToChannel(
      buffer.getChannelData(0).map(() => Math.random() * 2 - 1),
      0,
    );
    const noise = new AudioBufferSourceNode(audio, { buffer, loop: true });
    const cents = new ConstantSourceNode(audio, { offset: -300 });
    const level = new GainNode(audio, { gain: 0 });
    const sources = [noise, cents];
    for (const [frequency, gain, swells] of VOWEL) {
      const throat = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 4 });
      const share = new GainNode(audio, { gain });
      const waver = new OscillatorNode(audio, { frequency: swells });
      waver.connect(new GainNode(audio, { gain: gain / 4 })).connect(share.gain);
      cents.connect(throat.detune);
      noise.connect(throat).connect(share).connect(level);
      sources.push(waver);
    }
    level.connect(audio.destination);
    sources.forEach((source) => source.start());
    return {
      // Voices rise as they get louder.
      swell(share, seconds) {
        level.gain.setTargetAtTime(LOUDEST * share, audio.currentTime, seconds);
        cents.offset.setTargetAtTime(700 * share - 300, audio.currentTime, seconds);
      },
      leave(seconds) {
        this.swell(0, seconds);
        sources.forEach((source) => source.stop(audio.currentTime + 6 * seconds));
      },
    };
  }

  let crowd, cheeredAt;
  document.addEventListener("race:heard", ({ detail: { audio, call, stage, finish, isWon } }) => {
    if (!audio || !stage) {
      crowd?.leave(audio ? 1 : 0.05);
      crowd = cheeredAt = null;
      return;
    }
    crowd ??= gather(audio);
    if (isWon) {
      cheeredAt ??= audio.currentTime;
      crowd.swell(...(audio.currentTime - cheeredAt < 1.5 ? [1, 0.12] : [0.3, 1.5]));
    } else if (finish === "photo") crowd.swell(0.05, 0.25);
    else crowd.swell(0.14 + 0.12 * (call?.dataset.heat ?? 0) + 0.6 * stage ** 5, 0.4);
  });
})();
