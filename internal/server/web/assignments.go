package web

func termRoutes() []route { return nil }
