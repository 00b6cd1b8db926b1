package rules

// libraryRules are about the use of threads, dates, files, loggers and JUnit.
var libraryRules = []*rule{
	&avoidCalendarDateCreation,
	&avoidFileStream,
	&dontCallThreadRun,
	&guardLogStatement,
	&simplifiableTestAssertion,
	&useNotifyAll,
}
