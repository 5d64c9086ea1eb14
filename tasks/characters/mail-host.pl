% The first part of the host in an address.

:- set_prolog_flag(double_quotes, chars).
:- background(characters).
:- metarules([chain, curry]).

functional.
max_clauses(5).

pos(mail_host("ann@north.example", "north")).
pos(mail_host("robert@hq.example", "hq")).
pos(mail_host("li@sales.test", "sales")).

test_pos(mail_host("maria@lab.example", "lab")).
test_pos(mail_host("jo@eastwing.test", "eastwing")).
