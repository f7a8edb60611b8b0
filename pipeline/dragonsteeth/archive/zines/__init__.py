"""What a run of zines tells beyond its reports: the register, leads, timelines, and what is missing."""
