// Optimizer steps, in place. T is float or double.

KERNEL sgd(T* param, const T* grad, Size count, double rate) {
  EACH(i, count) param[i] -= grad[i] * T(rate);
}

KERNEL momentum(T* param, T* velocity, const T* grad, Size count, double rate, double mu,
                double nesterov, double rescale, double decay) {
  EACH(i, count) {
    T g = grad[i] * T(rescale) + param[i] * T(decay);
    T v = velocity[i] = velocity[i] * T(mu) + g;
    param[i] -= (nesterov != 0 ? g + v * T(mu) : v) * T(rate);
  }
}

KERNEL adam(T* param, T* moment1, T* moment2, const T* power1, const T* power2, const T* grad,
            Size count, double rate, double beta1, double beta2, double epsilon, double decay) {
  EACH(i, count) {
    T m1 = moment1[i] = moment1[i] * T(beta1) + grad[i] * T(1 - beta1);
    T m2 = moment2[i] = moment2[i] * T(beta2) + grad[i] * grad[i] * T(1 - beta2);
    T step = m1 / (sqrt(m2 / (1 - *power2)) + T(epsilon)) * (T(rate) / (1 - *power1));
    param[i] = param[i] * T(1 - rate * decay) - step;
  }
}

// A launch of its own, since every block of `adam` reads the powers.
KERNEL advance_powers(T* power1, T* power2, double beta1, double beta2) {
  EACH(i, 1) {
    *power1 *= T(beta1);
    *power2 *= T(beta2);
  }
}
