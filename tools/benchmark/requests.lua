-- Sends the requests in a file in turn, and counts the replies that have another status.
-- Each line is a path, a cookie and a form, with tabs between. TOKEN becomes a fresh token.
local lines, threads, sent = {}, {}, 0
wrong = 0

function setup(thread) table.insert(threads, thread) end

function init(args)
  expected, run = tonumber(args[2]), args[3]
  for line in io.lines(args[1]) do
    local path, cookie, form = line:match("([^\t]*)\t([^\t]*)\t(.*)")
    local headers = { ["Cookie"] = cookie, ["Accept-Encoding"] = "gzip, deflate" }
    if form == "" then
      table.insert(lines, wrk.format("GET", path, headers))
    else
      -- Only htmx is answered with a page. A plain form gets a redirect.
      if expected == 200 then headers["HX-Request"] = "true" end
      headers["Content-Type"] = "application/x-www-form-urlencoded"
      table.insert(lines, wrk.format("POST", path, headers, (form:gsub("TOKEN", ("~"):rep(32)))))
    end
  end
end

function request()
  sent = sent + 1
  return (lines[sent % #lines + 1]:gsub("~~+", run .. ("%016d"):format(sent)))
end

-- A last frame means that a race ran out, and the poll was cheaper than it should have been.
function response(status, headers)
  if status ~= expected or headers["hx-trigger"] then wrong = wrong + 1 end
end

function done(summary)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.timeout + threads[1]:get("wrong")
  print(("RESULT %f %d"):format(summary.requests / summary.duration * 1e6, failed))
end
