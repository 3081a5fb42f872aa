"""Reading the analytics: figures, lists, searches and the change log. `engine` is the place to start."""
