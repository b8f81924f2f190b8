// Tells the server which time zone this browser is in.
document.cookie = `horses_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
