"""The figures that the native API reports: counts, decisions and agreement."""
