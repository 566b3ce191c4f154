# Each file's bytes, in hexadecimal.
Probe.run do
  mount_all
  answer { |name| load_data(name, true).to_s.unpack1("H*") }
end
