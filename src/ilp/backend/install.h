/* For a feature that has a task of its own for the learner, and needs none of the engine's types. */
#ifndef METAPHI_ILP_BACKEND_INSTALL_H
#define METAPHI_ILP_BACKEND_INSTALL_H

/* Lets the running Prolog search, with nobody to follow its progress. */
void learner_install_quietly(void);

#endif
