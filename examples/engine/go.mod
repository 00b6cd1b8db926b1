module example.com/engine

go 1.26.0

require reviewfix v0.0.0

replace reviewfix => ../..
