# Shared by the scripts that tests run in the player.

def mount_all
  File.binread("mounts.txt").split("\n").each { |path| System.mount(path, nil, true) }
end

# Writes what the block makes of each question, or its error, on a line.
def answer
  answers = File.binread("questions.txt").split("\n").map do |question|
    yield(question.force_encoding("UTF-8")).to_s.b
  rescue Exception => e
    e.inspect.b.tr("\n", " ")
  end
  File.binwrite("answers.txt", answers.join("\n"))
end
