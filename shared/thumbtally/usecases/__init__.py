"""What Thumbtally does, whichever API asks for it.

A use case that writes defines a function `decide`, which reads items and says what to write. The store commits those
writes only if the items are unchanged since they were read, and otherwise runs `decide` again from the start. So
`decide` may run several times, also after an attempt that was stored but whose response was lost.
"""
