"""Les éditions du cours. Chacune est un module, dont `produire(options)` rend les fichiers."""
