# Writes pscl_senate_109.csv: pscl::ideal's posterior means for the 109th Senate.
# Run `Rscript pscl_senate_109.R` in this folder, with Debian's r-cran-pscl (1.5.5).
library(pscl)
data(s109)
senators <- dropRollCall(s109, dropList = list(dropLegis = expression(state == "USA")))
set.seed(1)
fit <- ideal(senators, d = 1, maxiter = 7000, burnin = 2000, thin = 10, normalize = TRUE)
x <- fit$xbar[, 1]
x <- x * sign(mean(x[senators$legis.data$party == "R"]))
write.csv(data.frame(icpsr = senators$legis.data$icpsrLegis, ideal_point = round(x, 4)),
          "pscl_senate_109.csv", row.names = FALSE, quote = FALSE)
