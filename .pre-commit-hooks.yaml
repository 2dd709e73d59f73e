- id: agent-brake
  name: Agent Brake
  description: Checks agents' skills, memories and instructions for bad lessons and dangers.
  entry: brake lint
  # A file's name may begin with a dash.
  args: ["--"]
  language: node
  # A skill's verdict is over all its files, so they are checked together.
  require_serial: true
