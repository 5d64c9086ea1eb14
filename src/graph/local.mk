libmetaphi_a_SOURCES += \
	src/graph/io/column_names.c src/graph/io/column_names.h \
	src/graph/io/edge_rows.c src/graph/io/edge_rows.h \
	src/graph/io/end_columns.c src/graph/io/end_columns.h \
	src/graph/core/disjoint_sets.h \
	src/graph/core/edge_list.c src/graph/core/edge_list.h \
	src/graph/io/formats.h src/graph/io/graphml_format.c src/graph/io/numbered_formats.c \
	src/graph/io/edge_list_format.c src/graph/io/tgf_format.c \
	src/graph/core/generate.c src/graph/core/generate.h src/graph/core/generators.def \
	src/graph/core/graph.c src/graph/core/graph.h \
	src/graph/core/igraph_module.c src/graph/core/igraph_module.h \
	src/graph/io/vertex_table.c src/graph/io/vertex_table.h \
	src/graph/io/read.c src/graph/io/read.h \
	src/graph/core/scanner.c src/graph/core/scanner.h
tests_unit_SOURCES += tests/graph/graph_test.c tests/graph/read_test.c
