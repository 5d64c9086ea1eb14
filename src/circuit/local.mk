libmetaphi_a_SOURCES += \
	src/circuit/evolution.c src/circuit/evolution.h \
	src/circuit/study.c src/circuit/study.h \
	src/circuit/study_report.c src/circuit/study_report.h \
	src/circuit/fitness.c src/circuit/fitness.h \
	src/circuit/genome.c src/circuit/genome.h \
	src/circuit/mutation.c src/circuit/mutation.h \
	src/circuit/netlist.c src/circuit/netlist.h \
	src/circuit/target.c src/circuit/target.h src/circuit/csv_target.c src/circuit/pla_target.c \
	src/circuit/truth_table.c src/circuit/truth_table.h \
	src/circuit/verilog.c src/circuit/verilog.h
libcli_a_SOURCES += src/cli/circuit.c
tests_unit_SOURCES += tests/circuit/circuit_test.c
TESTS += tests/cli/circuit.test
