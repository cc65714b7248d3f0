"""A workshop: a room's folder, the SSH server, and what the instructor sees.

    ssh  -->  server  --pty-->  seat, forked from a warm process  -->  the room's two helpers

Seats and the board never talk. Each small file in the room has one writer, and the others look
at it now and then, so a seat that hangs can hold up nobody.
"""
