# Writes each job of jobs.txt as NAME.csv, and its hidden cells as NAME.expected.
BEGIN { RS = ""; FS = "\n" }
NR > 1 {
    for (line = 2; line <= NF; line++) {
        row = $line
        if (match(row, /=>/)) {
            print substr(row, RSTART + 2) >($1 ".expected")
            row = substr(row, 1, RSTART - 1)
        }
        gsub(/"/, "\"\"", row)
        gsub(/\|/, "\",\"", row)
        print "\"" row "\"" >($1 ".csv")
    }
}
