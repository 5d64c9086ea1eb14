smallest_k(4).
misleading_k(3).
smallest_b(3).
least_total(16.25).
