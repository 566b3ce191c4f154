# What the path cache costs: nanoseconds to build and to reload, and bytes held.
def nanoseconds
  start = Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond)
  yield
  Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond) - start
end

def resident_bytes = File.read("/proc/self/status")[/RssAnon:\s*(\d+)/, 1].to_i * 1024

before = resident_bytes
costs = { "build" => nanoseconds { mount_all } }
costs["bytes"] = resident_bytes - before
costs["reload"] = nanoseconds { System.reload_cache }
answer { |cost| costs.fetch(cost) }
