# What the path cache costs: nanoseconds to build and to reload, and bytes held.
Probe.run do
  before = Probe.resident_mib
  costs = { "build" => Probe.milliseconds { mount_all } * 1e6 }
  costs["bytes"] = (Probe.resident_mib - before) * (1 << 20)
  costs["reload"] = Probe.milliseconds { System.reload_cache } * 1e6
  answer { |cost| costs.fetch(cost) }
end
