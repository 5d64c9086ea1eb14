smallest_k(0).
misleading_k(0).
smallest_b(0).
least_total(0).
