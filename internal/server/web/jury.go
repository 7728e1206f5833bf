package web

func juryRoutes() []route { return nil }
