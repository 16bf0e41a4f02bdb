"""Makes the valley's art: ./dev exec python -m samples.valley.art [land|surfaces|plants]"""
