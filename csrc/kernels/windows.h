// Windows that slide over channels-last images. Fewer than three spatial axes are padded to three.
#pragma once

#include "kernels/axes.h"

namespace oarlock {

// An array of shape [N, C, *spatial] whose channels have stride 1.
template <class T>
struct Image {
  T* data;
  Size batch, batch_stride, channels, shape[3] = {1, 1, 1}, strides[3] = {0, 0, 0};

  explicit Image(const Array& array) : data(array.as<T>()) {
    require(3 <= array.rank && array.rank <= 5 && array.unit_stride(1),
            "a kernel needs channels-last images with one to three spatial axes");
    batch = array.shape[0], batch_stride = array.strides[0], channels = array.shape[1];
    for (int axis = 2; axis < array.rank; ++axis) {
      shape[axis + 3 - array.rank] = array.shape[axis];
      strides[axis + 3 - array.rank] = array.strides[axis];
    }
  }

  Size plane() const { return shape[0] * shape[1] * shape[2]; }
  Size pixel_count() const { return batch * plane(); }

  Axes pixels() const {
    Axes axes(batch, batch_stride);
    for (int axis = 0; axis < 3; ++axis) axes.append(shape[axis], strides[axis]);
    return axes;
  }
};

// Any numbers are safe here: a tap that falls outside the image is padding.
struct Window {
  Size size[3] = {1, 1, 1}, stride[3] = {1, 1, 1}, dilation[3] = {1, 1, 1}, before[3] = {0, 0, 0};

  // Reads the size, stride, dilation and padding of each axis from the call's last numbers.
  Window(const Call& call, int rank) {
    require(1 <= rank && rank <= 3, "a window must have one to three axes");
    Size next = call.number_count - 4 * rank;
    require(next >= 0, "a window got too few numbers");
    for (Size* field : {size, stride, dilation, before}) {
      for (int axis = 3 - rank; axis < 3; ++axis) {
        field[axis] = call.integer(next++);
        require(std::abs(field[axis]) < (1 << 30) && (field == before || field[axis] >= 0),
                "a window's size, stride, dilation or padding is out of range");
      }
    }
    require(double(size[0]) * size[1] * size[2] < (1 << 30), "a window has too many elements");
  }

  Size tap_count() const { return size[0] * size[1] * size[2]; }
};

// An element of the window, relative to its corner.
struct Tap {
  Size place[3], offset;
};

template <class T>
std::vector<Tap> taps_of(const Window& window, const Image<T>& image) {
  std::vector<Tap> taps;
  taps.reserve(window.tap_count());
  for (Size i = 0; i < window.size[0]; ++i)
    for (Size j = 0; j < window.size[1]; ++j)
      for (Size k = 0; k < window.size[2]; ++k) {
        Tap tap{{i * window.dilation[0], j * window.dilation[1], k * window.dilation[2]}, 0};
        for (int axis = 0; axis < 3; ++axis) tap.offset += tap.place[axis] * image.strides[axis];
        taps.push_back(tap);
      }
  return taps;
}

// The window of each pixel of `out` on `image`, in row-major order.
template <class T>
class Slider {
 public:
  Size corner[3], offset;  // in `image`, of which the corner may lie outside

  Slider(const Window& window, const Image<T>& image, const Image<T>& out, Size pixel)
      : window_(window), image_(image), out_(out), step_(window.stride[2] * image.strides[2]) {
    for (int axis = 2; axis >= 0; pixel /= out.shape[axis--])
      index_[axis] = pixel % out.shape[axis];
    sample_ = pixel;
    last_fit_ = image.shape[2] - 1 - (window.size[2] - 1) * window.dilation[2];
    locate();
  }

  INLINE void advance() {
    corner[2] += window_.stride[2], offset += step_;
    if (++index_[2] == out_.shape[2]) next_row();
  }

  INLINE bool all_inside() const { return row_inside_ && 0 <= corner[2] && corner[2] <= last_fit_; }

  // Whether `count` windows from this one on lie in a row, `step()` apart, with the same padding.
  INLINE bool same_taps(Size count) const {
    return index_[2] + count <= out_.shape[2] && 0 <= corner[2] &&
           corner[2] + (count - 1) * window_.stride[2] <= last_fit_;
  }
  Size step() const { return step_; }

  INLINE bool inside(const Tap& tap) const {
    bool inside = true;
    UNROLLED for (int axis = 0; axis < 3; ++axis) inside &=
        std::uint64_t(corner[axis] + tap.place[axis]) < std::uint64_t(image_.shape[axis]);
    return inside;
  }

  // Calls visit(number of the tap, its pixel) for each tap that is not padding.
  template <class Visit>
  INLINE void each_tap(const std::vector<Tap>& taps, const Visit& visit) const {
    bool all = all_inside();
    for (Size i = 0; i < Size(taps.size()); ++i)
      if (all || inside(taps[i])) visit(i, image_.data + (offset + taps[i].offset));
  }

 private:
  void next_row() {
    index_[2] = 0;
    if (++index_[1] == out_.shape[1]) {
      index_[1] = 0;
      if (++index_[0] == out_.shape[0]) index_[0] = 0, ++sample_;
    }
    locate();
  }

  void locate() {
    offset = sample_ * image_.batch_stride, row_inside_ = true;
    for (int axis = 0; axis < 3; ++axis) {
      corner[axis] = index_[axis] * window_.stride[axis] - window_.before[axis];
      offset += corner[axis] * image_.strides[axis];
      Size end = corner[axis] + (window_.size[axis] - 1) * window_.dilation[axis];
      row_inside_ &= axis == 2 || (corner[axis] >= 0 && end < image_.shape[axis]);
    }
  }

  const Window& window_;
  const Image<T>&image_, &out_;
  Size index_[3], sample_, step_, last_fit_;
  bool row_inside_;
};

}  // namespace oarlock
