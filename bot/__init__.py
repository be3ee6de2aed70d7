"""The Discord bot: game manager, chat front end and command line."""
