# Runs irace for peers.py: prints "play INSTANCE VALUE...", reads the cost, and ends with "best VALUE...".
# Arguments: the parameters' table, the start's values, the number of experiments, the seed, the test.
arguments <- commandArgs(trailingOnly = TRUE)
answers <- file("stdin", "r")
parameters <- irace::readParameters(text = arguments[1])
say <- function(...) {
  cat("\n", ..., "\n")
  flush(stdout())
}
play <- function(experiment, scenario) {
  say("play", experiment$instance, unlist(experiment$configuration))
  list(cost = as.numeric(readLines(answers, 1)))
}
start <- tempfile()
writeLines(c(paste(parameters$names, collapse = " "), arguments[2]), start)
elites <- irace::irace(list(
  targetRunner = play, instances = 1:1000, configurationsFile = start, logFile = "",
  maxExperiments = as.integer(arguments[3]), seed = as.integer(arguments[4]), testType = arguments[5]
), parameters)
say("best", unlist(irace::removeConfigurationsMetaData(elites[1, ])))
