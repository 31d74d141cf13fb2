; Exits at once, for the cost of starting up.
        org 100h
        ret
