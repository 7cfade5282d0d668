"""Images: transforms, datasets, well-known networks and the ops of detection."""

from oarlock.vision import datasets, models, ops, transforms
from oarlock.vision.datasets import *
from oarlock.vision.image import get_image_backend, image_load, set_image_backend
from oarlock.vision.models import *
from oarlock.vision.transforms import *
