# Shared by the scripts that the index's tests run in the player.

#: () -> void
def mount_all
  ENV.fetch("MOUNTS").split("\n").each { |path| System.mount(path, nil, true) }
end

# Reports what the block makes of each question, or its error, on a line.
#: () { (String) -> untyped } -> void
def answer
  answers = File.binread(ENV.fetch("QUESTIONS")).split("\n").map do |question|
    yield(question.force_encoding("UTF-8")).to_s.b
  rescue Exception => e
    e.inspect.b.tr("\n", " ")
  end
  Probe.note("answers", answers.join("\n"))
end
