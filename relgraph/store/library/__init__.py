"""What a workspace keeps outside the graph: inputs, parses, lessons and extracted facts."""
