"""What a package needs to offer a kind of device. This is an addition of oarlock's."""

from oarlock._backends.base import Backend, DeviceArray

__all__ = ["Backend", "DeviceArray"]
