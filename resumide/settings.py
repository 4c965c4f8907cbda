SECRET_KEY = "replaced by the platform"
