# Each checks the whole tree: a link breaks when its target changes, whatever kind of file that is.
- id: mdpluck-validate
  name: mdpluck validate
  description: Check the local links in Markdown files.
  entry: mdpluck validate
  language: golang
  pass_filenames: false
  always_run: true
- id: mdpluck-sync
  name: mdpluck sync --check
  description: Check that quoted code and sections equal their sources.
  entry: mdpluck sync --check
  language: golang
  pass_filenames: false
  always_run: true
