package rules

// libraryRules are about the use of threads, dates, loggers and JUnit.
var libraryRules = []*rule{
	&avoidCalendarDateCreation,
	&dontCallThreadRun,
	&guardLogStatement,
	&simplifiableTestAssertion,
	&useNotifyAll,
}
