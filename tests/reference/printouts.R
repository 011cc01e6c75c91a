# caret's own printouts, for the tests of `report`. Usage: Rscript printouts.R > printouts.txt
suppressMessages(library(caret))
show <- function(counts, labels) {
  classes <- list(Prediction = labels, Reference = labels)
  print(confusionMatrix(as.table(matrix(counts, length(labels), byrow = TRUE, dimnames = classes))))
}
show(c(10, 1, 0, 9), c("Hatchback", "SUV"))
show(c(80, 20, 20, 880), c("Sick", "Healthy"))
show(c(100, 20, 5, 75), c("Yes", "No"))
show(c(64, 4, 12, 6, 12, 6, 12, 10, 36), c("A", "B", "C"))
