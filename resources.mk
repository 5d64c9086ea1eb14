# share/metaphi in the build tree: links to the resource directories and Prolog modules, each module compiled to a
# .qlf file, and the saved states.

resourcedir = $(bindir)/../$(RESOURCES)
EXTRA_DIST += $(PROLOG_MODULES)

$(RESOURCES)/.linked: Makefile
	$(AM_V_GEN)rm -rf $(RESOURCES)/prolog && $(MKDIR_P) $(RESOURCES)/prolog
	$(AM_V_at)$(LN_S) -fn $(addprefix $(abs_srcdir)/,$(RESOURCE_DIRECTORIES)) $(RESOURCES)
	$(AM_V_at)$(LN_S) $(addprefix $(abs_srcdir)/,$(PROLOG_MODULES)) $(RESOURCES)/prolog
	$(AM_V_at)touch $@

# The sources are UTF-8, whatever the locale of the build.
RUN_PROLOG = LC_ALL=C.UTF-8 $(SWIPL) -q -f none --no-packs --on-error=status --on-warning=status -t halt \
	-p metaphi_prolog=$(RESOURCES)/prolog -g "use_module(metaphi_prolog(metaphi_state))"
LINKED_MODULES = "expand_file_name('$(RESOURCES)/prolog/*.pl', Files),"

STATES = $(RESOURCES)/learner.prc $(RESOURCES)/planner.prc

# The states are made from the sources, so the .qlf files of an earlier build must be removed first.
$(RESOURCES)/.compiled: $(PROLOG_MODULES) $(GENERATED_MODULES) $(RESOURCES)/.linked
	$(AM_V_GEN)rm -f $@ $(STATES) $(RESOURCES)/prolog/*.qlf
	$(AM_V_at)for state in $(STATES); do \
		$(RUN_PROLOG) -g "metaphi_state:save($$(basename $$state .prc), '$$state')" || exit 1; done
	$(AM_V_at)$(RUN_PROLOG) -g $(LINKED_MODULES)"load_files(Files, [if(not_loaded), imports([])]), qcompile(Files, [imports([])])"
	$(AM_V_at)touch $@

# The same directory is the pack for library(metaphi), which SWI-Prolog finds under any XDG data directory.
LINK_PACK = $(LN_S) -fn ../../lib/metaphi/engine.so "$$share/metaphi/engine.so" && \
	$(MKDIR_P) "$$share/swi-prolog/pack" && $(LN_S) -fn ../../metaphi "$$share/swi-prolog/pack/metaphi"

$(RESOURCES)/pack.pl: $(RESOURCES)/.linked
	$(AM_V_GEN)printf "name(metaphi).\ntitle('Learning efficient logic programs').\nversion('$(VERSION)').\nautoload(false).\n" > $@
	$(AM_V_at)share=share; $(LINK_PACK)

all-local: $(RESOURCES)/.compiled $(RESOURCES)/pack.pl

# SWI-Prolog ignores a .qlf file that is older than its source, so copies preserve timestamps.
COPY = cp -RL --no-preserve=mode --preserve=timestamps
PACK_FILES = $(addprefix $(RESOURCES)/,$(RESOURCE_DIRECTORIES) prolog pack.pl)

# An archive for pack_install/1, with the engine as it was built for this machine.
.PHONY: pack
pack: all
	$(AM_V_GEN)tar -czhf $(distdir).tgz --sort=name --transform 's|^$(RESOURCES)|metaphi|' $(PACK_FILES) \
		$(RESOURCES)/engine.so
CLEANFILES += $(distdir).tgz

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(resourcedir)" "$(DESTDIR)$(docdir)"
	$(COPY) $(PACK_FILES) $(STATES) "$(DESTDIR)$(resourcedir)"
	$(COPY) $(addprefix $(srcdir)/,$(DOCUMENTS)) "$(DESTDIR)$(docdir)"
	share="$(DESTDIR)$(resourcedir)/.."; $(LINK_PACK)

uninstall-local:
	rm -rf "$(DESTDIR)$(bindir)/../share/swi-prolog/pack/metaphi" "$(DESTDIR)$(resourcedir)"
	rm -rf $(addprefix "$(DESTDIR)$(docdir)"/,$(DOCUMENTS))

clean-local:
	rm -rf share
