module_PROGRAMS += lib/metaphi/igraph.so
lib_metaphi_igraph_so_SOURCES = \
	src/graph/igraph/conversion.c src/graph/igraph/conversion.h \
	src/graph/igraph/generators.c \
	src/graph/igraph/gml_format.c \
	src/graph/igraph/module.c src/graph/igraph/operations.h \
	src/graph/igraph/structure.c
lib_metaphi_igraph_so_LDFLAGS = $(AM_LDFLAGS) -shared
lib_metaphi_igraph_so_LDADD = $(LDADD) $(IGRAPH_LIBS)

# The tests use igraph as an oracle.
tests_unit_SOURCES += src/graph/igraph/conversion.c
