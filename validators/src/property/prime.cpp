void require_prime(const std::string& name, Int value) {
    if (!is_prime(value)) reject(name + " is " + show(value) + ", which is not a prime");
}
