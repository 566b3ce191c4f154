# Adds up the time of every existence check that a game makes, from its start.
checks_ms = 0.0
{ [File, FileTest] => %i[exist? file? directory?], [Dir] => %i[exist?], [System] => %i[file_exist?] }.each do |owners, names|
  owners.product(names) do |owner, name|
    check = owner.method(name)
    owner.define_singleton_method(name) do |path|
      found = nil
      checks_ms += Probe.milliseconds { found = check.call(path) }
      found
    end
  end
end
walk = Route.method(:walk)
Route.define_singleton_method(:walk) do |walker|
  walk.call(walker)
  Probe.figure("checks, ms", checks_ms)
end
