# As much of a player's Ruby as the file tests call.
require "zlib"

class PHYSFSError < Exception; end
class SDLError < Exception; end

# A picture has only the width in its PNG header.
class Bitmap
  attr_reader :width

  #: (String | Integer, ?Integer?) -> void
  def initialize(name, height = nil)
    @width = height ? name : (Host.decode(name) or raise SDLError, "not a picture").unpack1("x16N")
  end

  #: (String) -> void
  def to_file(path) = Host.save(path, ["\x89PNG", width].pack("a16N"))

  #: () -> void
  def dispose; end
end

# The screen is a picture too.
module Graphics
  #: () -> Integer
  def self.width = 640

  #: (String) -> void
  def self.screenshot(path) = Bitmap.new(width, 1).to_file(path)
end

# A sound is opened, and not played.
module Audio
  #: (String) -> void
  def self.se_play(name) = (warn "Unable to decode #{name}" unless Host.decode(name))

  #: () -> void
  def self.bgm_stop; end

  singleton_class.alias_method :bgm_play, :se_play
end

# Its only native function is chdir.
class MiniFFI
  #: (*String) -> void
  def initialize(*) = nil

  #: (String) -> Integer
  def call(path) = Host.chdir(path)
end

# The player's file system.
module System
  module_function

  #: (String) -> bool
  def file_exist?(name) = Host.exists(name)

  #: (String) -> String
  def desensitize(name) = Host.desensitize(name)

  #: () -> void
  def reload_cache = Host.reload

  #: (String, ?String?) -> String
  def mount(path, point = nil) = Host.mount(path, point)

  #: (String) -> String
  def unmount(path) = Host.unmount(path)

  #: () -> String
  def game_title = Host::INI[/^Title=(.*?)\r?$/, 1] || "untitled"

  #: () -> String
  def data_directory
    folders = [ENV.fetch("XDG_DATA_HOME"), "#{ENV.fetch('XDG_DATA_HOME')}/#{game_title}/"]
    folders.each { Dir.mkdir(_1) unless Dir.exist?(_1) }.last
  end
end

# RGSS's two functions for data.
module Kernel
  module_function

  #: (String, ?bool) -> untyped
  def load_data(name, raw = false) = Host.read(name).b.then { raw ? _1 : Marshal.load(_1) }

  # As in a player, this opens its file by no method that the bridge replaces.
  #: (untyped, String) -> void
  def save_data(object, path)
    file = File.allocate
    file.send(:plain_initialize, String.try_convert(path) || raise(TypeError), "wb")
    Marshal.dump(object, file)
    file.close
  end
end

File.alias_method(:plain_initialize, :initialize)

# Runs the custom script, or else the game's own.
#: () -> void
def Host.play
  return load(Host::SCRIPT) unless Host::SCRIPT.empty?

  load("#{ENV.fetch('SRCDIR')}/script.rb")
  load_data(Host::INI[/^Scripts=(.*?)\r?$/, 1]).each { |*, code| eval(Zlib::Inflate.inflate(code), TOPLEVEL_BINDING) }
end
