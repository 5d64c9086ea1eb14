sample(Size, sorted(List, _)) :- numlist(1, Size, Numbers), random_permutation(Numbers, List).
