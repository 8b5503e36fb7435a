int shared = 3;
