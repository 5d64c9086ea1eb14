libmetaphi_a_SOURCES += \
	src/support/report/axis.c src/support/report/axis.h \
	src/support/report/block.h \
	src/support/report/distributions.c \
	src/support/report/drawing.c src/support/report/drawing.h \
	src/support/report/layout.c src/support/report/layout.h \
	src/support/report/markup.c src/support/report/markup.h \
	src/support/report/page.c src/support/report/page.h \
	src/support/report/plot.c src/support/report/plot.h \
	src/support/report/plot_page.c \
	src/support/report/plot_terminal.c \
	src/support/report/text_blocks.c \
	src/support/report/report.c src/support/report/report.h \
	src/support/report/rows.c src/support/report/rows.h \
	src/support/report/series.h
tests_unit_SOURCES += tests/support/report/report_test.c
