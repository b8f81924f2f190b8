"""Plays every game and a fundraiser while killing the server, and then checks the books."""
