"""One module for each game's help. Each names its `GUIDE`, and adding the file is all it takes."""
