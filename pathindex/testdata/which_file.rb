# The number in the colour of the image that each name loads.
Probe.run do
  mount_all
  answer do |name|
    bitmap = Bitmap.new(name)
    colour = bitmap.get_pixel(0, 0)
    bitmap.dispose
    colour.red.to_i << 16 | colour.green.to_i << 8 | colour.blue.to_i
  end
end
