libmetaphi_a_SOURCES += \
	src/lab/checker.c src/lab/checker.h \
	src/lab/directory_tree.c src/lab/directory_tree.h \
	src/lab/isolation.c src/lab/isolation.h \
	src/lab/lab.c src/lab/lab.h \
	src/lab/marking.c src/lab/marking.h \
	src/lab/sandbox.c src/lab/sandbox.h \
	src/lab/submission.c src/lab/submission.h \
	src/lab/syscall_filter.c src/lab/syscall_filter.h
libcli_a_SOURCES += src/cli/lab.c
PROLOG_MODULES += \
	src/lab/metaphi_answer_client.pl \
	src/lab/metaphi_answer_server.pl \
	src/lab/metaphi_checker.pl \
	src/lab/metaphi_disclosure.pl \
	src/lab/metaphi_held_out.pl \
	src/lab/metaphi_lab.pl \
	src/lab/metaphi_lab_command.pl \
	src/lab/metaphi_sandbox.pl
TESTS += tests/cli/lab.test tests/cli/lab_sandbox.test
EXTRA_DIST += tests/labs
