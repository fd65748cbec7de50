pub fn starters(){}
