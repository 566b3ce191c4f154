# Each file's bytes, in hexadecimal.
mount_all
answer { |name| load_data(name, true).to_s.unpack1("H*") }
