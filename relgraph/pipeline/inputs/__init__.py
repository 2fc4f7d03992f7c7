"""What users give a workspace, and how it is kept when they change it."""
