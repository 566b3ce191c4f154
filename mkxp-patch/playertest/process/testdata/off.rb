# What each call of System::Kirin gives where the library was not loaded.
Probe.run do
  kirin = System::Kirin
  %i[enabled? optimizing? progress cancel report state optimize clean].each do |call|
    Probe.note(call.to_s, kirin.public_send(call).inspect)
  rescue kirin::Error => e
    Probe.note(call.to_s, e.message)
  end
end
