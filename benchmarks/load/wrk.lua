-- Asks for the paths given as arguments in turn, with each line of COOKIES in turn, and ends with one line of JSON.
local requests, turn = {}, 0

function init(paths)
  local cookies = {}
  for line in os.getenv("COOKIES"):gmatch("[^\n]+") do cookies[#cookies + 1] = line end
  for index = 0, #paths * math.max(#cookies, 1) - 1 do
    wrk.headers["Cookie"] = #cookies > 0 and cookies[index % #cookies + 1] or nil
    requests[index + 1] = wrk.format("GET", paths[index % #paths + 1])
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"answers": %d, "seconds": %f, "errors": %d, "p50": %f, "p99": %f}',
    summary.requests, summary.duration / 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    latency:percentile(50) / 1e6, latency:percentile(99) / 1e6))
end
