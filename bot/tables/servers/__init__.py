"""Tables among strangers: a server's rules, who may sit where, and what is advertised."""
