"""The files that `thumbtally import` reads."""
