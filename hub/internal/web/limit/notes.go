package limit

// Notes are requests that add to a person's progress. The lesson makes eight.
var Notes = &Pace{shared: flow{5, 1500}, own: flow{0.2, 30}}
